import pytest

from tests.harness.checking.shop import Shop


@pytest.fixture
def shop_at(base_env):
    def make(root):
        shop = Shop(root, dict(base_env))
        shop.add_hooks(type="java", base_package="com.acme", verify="./gradlew test")
        shop.write({".claude/harness-baseline.txt": "", ".gitignore": ".env\nscratch/\n"})
        return shop.add("order.domain.Order").add("order.infra.Table")

    return make


@pytest.fixture
def shop(shop_at, tmp_path):
    return shop_at(tmp_path / "shop").commit()
