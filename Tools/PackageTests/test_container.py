"""What Tools/container/stitchfx asks of a container engine."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / "container/stitchfx"


class ContainerTests(unittest.TestCase):
    def test_it_builds_once_mounts_the_folder_and_serves_on_loopback_alone(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stitchfx my app "))).resolve()
        engine = folder / "docker"
        engine.write_text(
            '#!/bin/sh\ncase $1 in image) test -e built ;; build) touch built ;; run) printf "%s\\n" "$@" ;; esac\n'
        )
        engine.chmod(0o755)

        def run(*arguments: str) -> list[str]:
            environment = {**os.environ, "ENGINE": str(engine), "PORT": "9000"}
            return subprocess.check_output([SCRIPT, *arguments], cwd=folder, env=environment, text=True).splitlines()

        serving = run()
        self.assertTrue((folder / "built").exists())
        self.assertLessEqual({f"{folder}:/project", "127.0.0.1:9000:9000", "--serve", "--poll"}, set(serving))
        self.assertLessEqual({"127.0.0.1:9000:9000", "0.0.0.0", "Effects"}, set(run("watch", "Effects", "--serve")))
        self.assertIn("127.0.0.1:7000:7000", run("watch", "--serve", "--port", "7000"))
        checking = run("check", "My Shaders")
        self.assertEqual(checking[-3:], ["stitchfx", "check", "My Shaders"])
        self.assertNotIn("--publish", checking)
