import click
from click.testing import CliRunner

from grader.cli import main


def commands(group, words=()):
    ctx = click.Context(group)
    for name in group.list_commands(ctx):
        command = group.get_command(ctx, name)
        yield [*words, name], command
        if isinstance(command, click.Group):
            yield from commands(command, [*words, name])


def test_no_option_of_any_command_drops_a_repeat():
    single = [
        (words, option.opts)
        for words, command in commands(main)
        for option in command.params
        if isinstance(option, click.Option) and not option.multiple and not option.is_flag
    ]
    assert len(single) > 50
    for words, names in single:
        result = CliRunner().invoke(main, [*words, names[0], "1", names[-1], "2"])
        assert (result.exit_code, "not 1 and 2" in result.stderr) == (2, True), (words, names)


def test_a_repeat_is_seen_across_the_commands_name_and_an_equal_one_is_allowed(own_course):
    def run(first, second):
        return CliRunner().invoke(main, ["--course", str(first), "list", f"--course={second}"])

    assert "takes one value" in run(own_course, ".").stderr
    assert run(own_course, own_course).exit_code == 0
