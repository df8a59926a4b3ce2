"""The report's one script, and the policy that lets no other run."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

SCRIPT = (Path(__file__).parents[1] / "templates/report/students.js").read_text(encoding="utf-8")
_HASH = b64encode(sha256(SCRIPT.encode()).digest()).decode()
SCRIPT_POLICY = f"script-src 'sha256-{_HASH}'"
