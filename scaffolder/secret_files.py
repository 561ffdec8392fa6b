"""What of a project's files no model gets to see."""

import fnmatch
import re

from runtime import secrets
from runtime.protection.protected import is_env_file

_PATTERNS = """
    *.env *.env.local .envrc .flaskenv .dev.vars .env-* .env_*
    *.pem *.key *.p8 *.p12 *.pfx *.jks *.keystore *.ppk *.gpg *.asc *.kdbx *.keytab *.ovpn
    id_rsa* id_dsa* id_ecdsa* id_ed25519* *_rsa deploy_key*
    *.tfvars *.tfvars.json *.tfstate *.tfstate.* kubeconfig* *.kubeconfig
    *.netrc _netrc .npmrc .yarnrc.yml .pypirc .pgpass .my.cnf .s3cfg .boto *htpasswd .dockercfg .vault*
    .ssh .aws .azure .gnupg .kube .docker
    secret secret.* *secrets *secrets.* *-secret.* *_secret.* *.secret *.secret.* client_secret*
    *credentials *credentials.* *password.txt *passwords.* *token.txt *token.json *apikey.txt *api_key.txt
    *service-account*.json *serviceaccount*.json *service_account*.json auth.json vault.yml vault.yaml
    local.properties key.properties keystore.properties signing.properties local_settings.py wp-config.php
    *.local.md *.local.json *.local.toml *.local.yml *.local.yaml
"""
_SECRET_NAME = re.compile("|".join(map(fnmatch.translate, _PATTERNS.split())))
_SECRET_KEY = (
    r"(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|(?:api|access|private|secret)[_-]?key)"
)
_SETTING = re.compile(
    rf"""^([ \t]*+(?:- |export |ENV )?["']?[\w.-]{{0,100}}{_SECRET_KEY}["']?[ \t]*+[:=][ \t]*+)"""
    r"(?:[|>]-?(?:\n(?=[ \t])[ \t]*+\S++$)++|\S.*)"
    rf"|(<{_SECRET_KEY}>)[^<]++"
    rf"""|({_SECRET_KEY}["']?\s++value[:=] *+)\S.*""",
    re.IGNORECASE | re.MULTILINE,
)


def without_secret_settings(text: str) -> str:
    """`secrets.mask` lets `password: word` pass as prose. Here the setting's name is enough."""
    return _SETTING.sub(rf"\1\2\3{secrets.MASK}", text)


def is_secret(path: str) -> bool:
    """`path` is relative to the project. A folder's name counts for all that is in it."""
    return any(is_env_file(name) or _SECRET_NAME.match(name) for name in path.lower().split("/"))
