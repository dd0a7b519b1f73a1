"""What the packages hold beside the command."""

import re
import shlex
import subprocess

from installed import CHECKOUT, InstalledTest, output_of, package, unpack_tarball


class ContentsTests(InstalledTest):
    def test_the_tarball_holds_what_the_deb_does(self) -> None:
        output_of("diff", "--recursive", "--no-dereference", unpack_tarball(self.folder / "prefix"), self.prefix)

    def test_files_are_roots_and_anyone_can_read_them(self) -> None:
        entries = {tuple(line.split()[:2]) for line in output_of("dpkg-deb", "-c", package("*.deb")).splitlines()}
        self.assertEqual(
            entries, {(mode, "root/root") for mode in ["drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"]}
        )

    def test_no_library_is_looked_for_where_it_was_built(self) -> None:
        dynamic = output_of("readelf", "--dynamic", *self.prefix.glob("lib/stitchfx/*[-.]*"))
        self.assertEqual(set(re.findall(r"Library r\w*path: \[(.*)\]", dynamic)), {"$ORIGIN"})
        for path in self.prefix.glob("lib/stitchfx/prebuilt/*.*"):
            self.assertNotIn(b"/prebuilt/", path.read_bytes())

    def test_the_manual_lists_every_dependency(self) -> None:
        fields = output_of("dpkg-deb", "--field", package("*.deb"), "Depends", "Recommends")
        names = re.findall(r"[:,] ([a-z][^\s,]*)", fields)
        self.assertLessEqual({"libinotifytools0", "libstdc++6", "clang-19", "binutils", "ffmpeg"}, set(names))
        manual = (self.prefix / "share/doc/stitchfx/docs/install.md").read_text()
        # Later releases of Debian add this to some names.
        self.assertEqual([name for name in names if f"`{name.removesuffix('t64')}`" not in manual], [])

    def test_the_manuals_links_lead_to_files_that_are_installed(self) -> None:
        pages = (self.prefix / "share/doc/stitchfx").rglob("*.md")
        links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
        self.assertGreater(len(links), 100)
        self.assertEqual([link for link in links if not link.exists()], [])

    def test_a_plugin_builds_against_the_headers(self) -> None:
        search = f"PKG_CONFIG_PATH={self.prefix}/share/pkgconfig"
        flags = shlex.split(output_of("env", search, "pkg-config", "--cflags", "stitchfx"))
        version = output_of("env", search, "pkg-config", "--modversion", "stitchfx")
        self.assertEqual(self.stitchfx("--version").stdout, f"stitchfx {version}")
        flags += ["-shared", "-fPIC", "-include", "stitchfx_vulkan.h", '-DSTITCHFX_EFFECT_NAME="lines"', "-lm"]
        output_of("clang-19", CHECKOUT / "Effects/Native/topography.effect.c", *flags, "-o", self.folder / "lines.so")
        self.assertGreater(len(set(self.render("lines.so").getdata())), 1)

    def test_the_notifier_builds_from_its_source_as_the_notice_says(self) -> None:
        documents = self.prefix / "share/doc/stitchfx"
        (line,) = re.findall(r"swiftc .* -o ", (documents / "copyright").read_text())
        command = line + shlex.quote(str(self.folder / "notify"))
        subprocess.run(command, shell=True, cwd=documents / "stitchfx-notify", check=True)
        self.assertIn("Version 2, June 1991", (documents / "stitchfx-notify/GPL-2").read_text())
        self.assertIn("Runtime Library Exception", (documents / "swift/LICENSE.txt").read_text())

    def test_the_man_page_has_all_that_help_has(self) -> None:
        path = self.prefix / "share/man/man1/stitchfx.1.gz"
        lint = subprocess.run(["mandoc", "-T", "lint", "-W", "warning", path], capture_output=True, text=True)
        # A date would make two builds of one version differ.
        self.assertEqual([line for line in lint.stdout.splitlines() if "missing date" not in line], [])
        page = " ".join(re.sub(".\b", "", output_of("mandoc", "-T", "ascii", path)).split())
        commands = re.findall(r"^  ([a-z]+)  ", self.stitchfx("--help").stdout, re.MULTILINE)
        self.assertIn("render", commands)
        for command in commands:
            for line in self.stitchfx(f"{command} --help").stdout.splitlines():
                if line != "Flags:" and "--help" not in line:
                    self.assertIn(" ".join(line.removeprefix("Usage:").split()), page)
