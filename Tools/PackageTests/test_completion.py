"""Presses Tab in each shell."""

import os
import pty
import re
import select
import shlex
import subprocess

from installed import PATIENCE_SECONDS, InstalledTest, output_of

# What is typed, and what its last word becomes.
CASES = [
    ("rend", "render"),
    ("--vers", "--version"),
    ("render auro", "aurora"),
    ("render ripple roul", "roulette"),
    ("render My", "My Wave.metal"),
    ("render ripple --touch-a", "--touch-age"),
    ("render ripple --edge cla", "clamp"),
    ("render ripple --backend=g", "--backend=gpu"),
    ("render ripple --input ph", "photo.png"),
    ("render ripple -o ph", "photo.png"),
    ("render ripple --effects Sh", "Shaders"),
    ("render ripple --time ph", "ph"),
    ("check --stri", "--strict"),
    ("list --stri", "--stri"),
    ("list ph", "photo.png"),
    ("new glow --kind dist", "distortion"),
    ("completions z", "zsh"),
]
# It stands in for the command, and shows the last word.
ECHO = "stitchfx() { printf '<%s>\\n' \"${@: -1}\"; }"


class CompletionTests(InstalledTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "Shaders").mkdir()
        for name in ["My Wave.metal", "photo.png", "Sheet.png"]:
            (self.folder / name).touch()

    def script(self, path: str) -> str:
        return shlex.quote(str(self.prefix / "share" / path))

    def expect(self, words: list[str]) -> None:
        typed = [line for line, _ in CASES]
        self.assertEqual(list(zip(typed, [word.rstrip("/=") for word in words], strict=True)), CASES)

    def type_into(self, shell: list[str], setup: str) -> list[str]:
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.programs), "TERM": "xterm"}
        with subprocess.Popen(
            shell, stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.folder, env=environment
        ) as process:
            os.close(theirs)
            try:
                self.enter(ours, f"{setup}; {ECHO}; stitchfx ready")
                return [self.enter(ours, f"stitchfx {line}\t") for line, _ in CASES]
            finally:
                process.kill()

    def enter(self, terminal: int, keys: str) -> str:
        os.write(terminal, f"{keys}\n".encode())
        shown = b""
        while not (answer := re.search(rb"<([^<>%]*)>\r\n", shown)):
            self.assertTrue(select.select([terminal], [], [], PATIENCE_SECONDS)[0], shown)
            shown += os.read(terminal, 4096)
        return answer[1].decode()

    def test_bash(self) -> None:
        setup = f"source {self.script('bash-completion/completions/stitchfx')}"
        self.expect(self.type_into(["setsid", "--ctty", "bash", "--norc"], setup))

    def test_zsh(self) -> None:
        setup = f"fpath+=({self.script('zsh/vendor-completions')}); autoload compinit; compinit -u -D"
        self.expect(self.type_into(["setsid", "--ctty", "zsh", "-f"], setup))

    def test_fish(self) -> None:
        setup = f"source {self.script('fish/vendor_completions.d/stitchfx.fish')}; cd {self.folder}"
        words = []
        for line, _ in CASES:
            offers = output_of("fish", "--no-config", "-c", f"{setup}; complete -C 'stitchfx {line}'").splitlines()
            # fish also offers loose matches, after those that start alike.
            alike = [offer.split("\t")[0] for offer in offers if offer.startswith(line.split()[-1])]
            words.append(alike[0] if len(alike) == 1 else line.split()[-1])
        self.expect(words)
