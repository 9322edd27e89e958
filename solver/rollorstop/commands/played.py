import click

simulate = click.Command("simulate")
verify = click.Command("verify")
score = click.Command("score")
