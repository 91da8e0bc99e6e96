"""Files that a student's code writes behave as in plain Python, and never reach the disk."""

import subprocess
import sys

import pytest

from tests.judge.test_plain_python import with_first

IMPORTS = "import glob, inspect, os, shutil, tempfile, zipfile\nfrom pathlib import Path"
IN_A_FOLDER = [
    "assert os.path.isdir(d) and not os.path.isfile(d) and os.listdir(d) == []",
    "open(d + '/a', 'w').close(); os.mkdir(d + '/b'); assert sorted(os.listdir(d)) == ['a', 'b']",
    "(p / 'a').touch(); (p / 'a').touch(); assert [x.name for x in p.iterdir()] == ['a']",
    "os.makedirs(d + '/a/b'); (p / 'a/b/c.txt').touch(); assert len(list(p.rglob('*.txt'))) == 1",
    "(p / 'a.txt').touch(); assert glob.glob(d + '/*.txt') == [d + '/a.txt']",
    "(p / 'a').mkdir(); (p / 'a/b').touch(); assert list(os.walk(d))[1] == (d + '/a', [], ['b'])",
    "(p / 'a').write_text('1'); shutil.copy2(p / 'a', p / 'b'); assert (p / 'b').read_text()",
    "os.mkdir(p / 'a'); (p / 'a/x').touch(); shutil.move(p / 'a', p / 'b'); os.remove(p / 'b/x')",
    "os.mkdir(p / 'a'); (p / 'a/x').touch(); shutil.copytree(p / 'a', p / 'b'); open(p / 'b/x')",
    "os.mkdir(p / 'a'); os.rmdir(p / 'a'); assert not os.path.exists(p / 'a')",
    "f = tempfile.NamedTemporaryFile(dir=d); assert os.listdir(d); f.close(); os.rmdir(d)",
    "f = open(p / 'a', 'w+b'); f.write(b'12'); f.truncate(1); f.seek(0); assert f.read() == b'1'",
    "np.savez(p / 'a.npz', x=[7]); assert np.load(p / 'a.npz')['x'] == 7",
    "(p / 'a/b').mkdir(parents=True); assert os.listdir(d) == ['a'] and (p / 'a/b').is_dir()",
    "(p / 'a').touch(); z = zipfile.ZipFile(p / 'z', 'w'); z.write(p / 'a'); z.write(d); z.close()",
]
PROGRAMS = [
    *(
        f"with tempfile.TemporaryDirectory() as d:\n  p = Path(d); {line}\n"
        "assert not os.path.exists(d)"
        for line in IN_A_FOLDER
    ),
    "d = tempfile.mkdtemp(); Path(d, 'a').touch(); shutil.rmtree(d); assert not os.path.exists(d)",
    "n, p = tempfile.mkstemp(); os.write(n, b'1'); os.close(n)\n"
    "assert Path(p).read_text() == '1'; os.remove(p)",
    "n, p = tempfile.mkstemp(); Path(p).write_text('1'); assert os.read(n, 9) == b'1'\n"
    "os.close(n); os.remove(p)",
    "with tempfile.NamedTemporaryFile(delete=False) as f: f.write(b'1')\nos.remove(f.name)",
    "Path('a.txt').touch(); assert 'a.txt' in os.listdir() and 'a.txt' in glob.glob('*.txt')",
    "Path('out').mkdir(exist_ok=True); assert Path('out').is_dir() and os.access('out', os.W_OK)",
    "Path('a').touch(); assert 'a' in os.listdir(None) and list(os.scandir(None))",
    "Path('out/figs').mkdir(parents=True, exist_ok=True); assert os.listdir('out') == ['figs']",
    "(Path(__file__).parent / 'out/figs').mkdir(parents=True, exist_ok=True)",
    "d = Path(tempfile.mktemp()); (d / 'figs').mkdir(parents=True); shutil.rmtree(d)",
    "with tempfile.NamedTemporaryFile(dir='/var/tmp') as f: f.write(b'1')",
    "with tempfile.TemporaryDirectory(dir='..') as d: Path(d, 'a').touch()",
    "Path('absent').unlink(missing_ok=True); shutil.rmtree('absent', ignore_errors=True)",
    "assert inspect.getsource(centre).startswith('def centre(values):\\n    return np.asarray')",
]


@pytest.mark.parametrize("statements", PROGRAMS)
def test_what_works_in_plain_python_works_here(mark, tmp_path, statements):
    source = with_first(statements, IMPORTS)
    (tmp_path / "toy.py").write_text(f"{source}\nmean([1]), mean([2])")
    subprocess.run([sys.executable, "toy.py"], cwd=tmp_path, check=True, timeout=60)
    result = mark(source)
    assert (result["score"], result["notes"]) == (10, []), result["parts"][0]["failures"]


def test_each_part_starts_with_no_files_or_folders(mark):
    before = f"{IMPORTS}\nassert not os.path.exists('out')\nos.mkdir('out')\nOK = True"
    result = mark(with_first("assert OK and os.path.isdir('out')", before))
    assert (result["score"], result["notes"]) == (10, [])


def test_a_folder_on_the_disk_is_not_written_to(mark, tmp_path):
    assert mark(with_first(f"Path({str(tmp_path)!r}, 'a').touch()", IMPORTS))["score"] == 6
    assert not any(tmp_path.iterdir())
