import pytest

from runtime import secrets

# Put together here, so that no scanner takes this file for a leak.
RANDOM = "q7Lm2Zx9Kd4Rt8Vb1Nc6Hs3Wy5Pf0Gj2Ue7A"
KEY = "-----BEGIN RSA " + f"PRIVATE KEY-----\n{RANDOM}\n{RANDOM}\nAb==\n-----END RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("use {} for CI", "ghp_" + RANDOM),
        ("{}", "github_pat_" + RANDOM + "_" + RANDOM),
        ("id {}.", "AKIA" + RANDOM[:16].upper()),
        ("ANTHROPIC_API_KEY={}", "sk-ant-api03-" + RANDOM),
        ("`{}`", "sk_live_" + RANDOM),
        ("{}", "xoxb-" + "123456789012-" + RANDOM),
        ("see {}.", "glpat-" + RANDOM),
        ("?key={}&q=1", "AIza" + RANDOM),
        ("{} expired", f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
        ("before\n{}\nafter", KEY),
        ('{{"key": "{}"}}', KEY.replace("\n", "\\n")),
        ("https://hooks.slack.com/services/{}", "T0123/B0456/" + RANDOM),
        ("postgres://shop:{}@db:5432/shop", "sesame"),
        ("redis://:{}@cache", "p@ss!word9"),
        ("curl -H 'Authorization: Bearer {}' host", RANDOM),
        ("Authorization: Basic {}", "c2hvcDpzZXNhbWU="),
        ("curl -s -u admin:{} host", "sesame"),
        ("mysql -u root -p{} shop", "sesame"),
        ("sshpass -p '{}' ssh host", "sesame"),
        ("PGPASSWORD={} psql", "sesame"),
        ("export DB_PASS='{}'", "open sesame"),
        ("spring.datasource.password={}", "sesame"),
        ("  password: {}", "hunter2"),
        ('{{"client_secret": "{}"}}', RANDOM),
        ("aws_secret_access_key = {}", RANDOM[:20] + "/" + RANDOM[20:]),
        ("login --password={} now", "sesame"),
        ("login --api-token {} now", RANDOM),
        ("The staging password is {}.", "hunter2"),
        ("**Password**: `{}`", "Tr0ub4dor&3"),
        ("<password>{}</password>", "hunter2"),
        ("Server=db;Pwd={};", "sesame"),
    ],
)
def test_a_secret_is_masked_and_nothing_else(around, secret):
    masked = secrets.mask(around.format(secret))
    assert masked == around.format(secrets.MASK)
    assert secrets.find(masked) == []


@pytest.mark.parametrize(
    "text",
    [
        "Read the password from DB_PASSWORD, never from a file.",
        "password: String",
        "val token = request.getToken()",
        "login(user, password=password)",
        "password = config.db2.password",
        "password: ${DB_PASSWORD}",
        "PASSWORD=$SECRET make run",
        "API_KEY=<your key>",
        "API_KEY=your-api-key-here",
        "GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
        "Password: argon2id, as agreed",
        "The token is base64 and the password is 12-character.",
        "token: 15min, refresh token: 30days",
        "max_token: 4096",
        "private_key: keys/deploy2.pem",
        "secret: prod-db-creds-v2",
        "postgres://user:password@localhost:5432/shop",
        "http://localhost:8080/users/a@b.example",
        "git@github.com:acme/shop.git at 3f786850e387550fdab836ed7e6dc881de23001b",
        "order 123e4567-e89b-12d3-a456-426614174000",
        "AKIA" + "IOSFODNN7EXAMPLE",
        "ghp_" + "x" * 36,
        "the task-scheduler-configuration-for-2024 and sk-learn-compatible-estimators-v2",
        "A key file starts with -----BEGIN PRIVATE KEY----- and a line break.",
        "Authorization: Bearer $TOKEN, or bearer authentication",
        "mysql -u root -p shop && mkdir -p build",
        "docker login --password-stdin",
        "PWD=/home/dev/shop2",
    ],
)
def test_talk_about_secrets_is_left_alone(text):
    assert secrets.find(text) == []


def test_only_new_secrets_count_as_added():
    before = "password: hunter2\n"
    assert secrets.added(before, before + "more\n") == []
    assert [secret.kind for secret in secrets.added(before, before + "ghp_" + RANDOM)] == ["a GitHub token"]
