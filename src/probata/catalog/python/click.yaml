# Click and Typer. A command's parameters come from the command line.
version: 1

aliases:
  "{rich_click,asyncclick}": click

types:
  - {names: [click.Context, typer.Context], injected: true}

entries:
  - {id: command-line, rest: local, validated: true}

calls:
  - {names: ["click.{option,argument}", "typer.Typer.{command,callback}"], route: {entry: command-line}}
  - {names: typer.run, route: {entry: command-line, handler: 0|function}}
  - {names: "{click,typer}.prompt", source: local}
  - {names: "{click,typer}.{echo,secho,confirm}", passes: []}
