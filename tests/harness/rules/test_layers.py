import pytest

from runtime.layers import layer_of, package_matches
from tests.support.sources import project_of


@pytest.mark.parametrize(
    ("package", "config", "layer"),
    [
        ("order.infra.domain", "", "infrastructure"),
        ("web.adapter", "", "infrastructure"),
        ("domain.order.controller", "", "presentation"),
        ("application.domain.model", "", "domain"),
        ("domain.usecase", "", "application"),
        ("interfaces.domain", "", "presentation"),
        ("domain.interfaces", "", "domain"),
        ("domains.webapp", "", None),
        ("", "", None),
        ("com.web.shop", 'project.base_package = "com.web"', None),
        ("com.webby.domain", 'project.base_package = "com.web"', "domain"),
        ("a.core", 'layers.domain.segments = ["core"]', "domain"),
        ("a.domain.application", 'layers.domain.packages = ["..domain.application.."]', "domain"),
        ("a.b.c", 'layers.domain.packages = ["a.b.."]\nlayers.application.packages = ["a.."]', "domain"),
        ("a.domain", 'layers.domain.packages = ["a.."]\nlayers.unlayered = ["a.*"]', None),
    ],
)
def test_layer_of(package, config, layer):
    assert layer_of(package, project_of({}, config).config) == layer


@pytest.mark.parametrize(
    ("pattern", "matching", "others"),
    [
        ("a.b..", "a.b a.b.c", "a.bc x.a.b"),
        ("..model..", "model a.model a.model.b", "a.models a.remodel"),
        ("a.*.c", "a.b.c", "a.c a.b.b.c"),
        ("a..*impl", "a.b.jpaimpl", "a.b.impls"),
    ],
)
def test_package_patterns(pattern, matching, others):
    packages = f"{matching} {others}".split()
    assert [each for each in packages if package_matches(each, pattern)] == matching.split()
