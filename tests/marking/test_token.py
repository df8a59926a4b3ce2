"""The marking page's address is shared, so it has nothing in common with the user's own Jupyter."""

from urllib.parse import urlencode, urljoin

import pytest
from jupyter_server.auth import passwd

from marking_class import serving

pytest_plugins = ["browser"]
OWN = "the-users-own-secret"


def signs_in(page, url, **options):
    return page.request.get(url, max_redirects=0, **options).status == 200


@pytest.mark.parametrize("variable", ["JUPYTER_TOKEN", "JUPYTER_TOKEN_FILE"])
def test_the_user_s_token_and_password_are_neither_printed_nor_accepted(
    graded, page, tmp_path, variable
):
    (tmp_path / "token").write_text(OWN)
    (tmp_path / "jupyter_server_config.py").write_text(
        f"c.IdentityProvider.token = c.ServerApp.token = {OWN!r}\n"
        f"c.PasswordIdentityProvider.hashed_password = {passwd(OWN)!r}"
    )
    value = OWN if variable == "JUPYTER_TOKEN" else str(tmp_path / "token")
    with serving(graded, tmp_path, **{variable: value}) as address:
        assert OWN not in address
        bare = address.partition("?")[0]
        assert not signs_in(page, f"{bare}?{urlencode({'token': OWN})}")
        assert not signs_in(page, bare, headers={"Authorization": f"token {OWN}"})
        page.goto(urljoin(address, "/login"))
        page.fill("#password_input", OWN)
        with page.expect_response(lambda reply: reply.request.method == "POST") as login:
            page.press("#password_input", "Enter")
        assert login.value.status == 401
        assert signs_in(page, address)
    # Jupyter would have made this file, had the page signed its cookies with the common key.
    assert not (tmp_path / "jupyter_cookie_secret").exists()
