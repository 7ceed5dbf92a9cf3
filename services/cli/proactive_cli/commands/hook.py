"""`proactive hook`: the script that makes a shell report its commands."""

import click


@click.command("hook")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
def command(shell: str) -> None:
    """Print the script that reports a shell's commands.

    `proactive init` sets this up. By hand, set `senses.shell.enabled` to true, and end the shell's
    start-up file with its line:

    \b
      bash        eval "$(proactive hook bash)"
      zsh         eval "$(proactive hook zsh)"
      fish        proactive hook fish | source
      powershell  proactive hook powershell | Out-String | Invoke-Expression
    """
    from proactive_runtime.home import Home
    from proactive_sensor.senses.shell.hooks import script

    click.echo(script(shell, Home.find()), nl=False)
