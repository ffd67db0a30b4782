import click

from scripts.benchmark import (
    apis,
    catalogue,
    fuzz,
    gate,
    inference,
    prompts,
    proxy,
    scaling,
    shares,
    site,
    start,
    template,
)

PARTS = {
    "catalogue": catalogue.measure,
    "start": start.measure,
    "gate": gate.measure,
    "scaling": scaling.measure,
    "template": template.measure,
    "fuzz": fuzz.measure,
    "apis": apis.measure,
    "prompts": prompts.measure,
    "shares": shares.measure,
    "site": site.measure,
    "proxy": proxy.measure,
    "inference": inference.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Print each figure beside its target, as Markdown. Run it on an idle machine."""
    click.echo("| what | measured | figure | target | holds |\n|---|---|---|---|---|")
    for part in parts or PARTS:
        for row in PARTS[part]():
            target = f"{'at most' if row.at_most else 'at least'} {row.target:g}{row.unit}"
            figure = f"{row.figure:.3g}{row.unit}"
            click.echo(
                f"| {row.what} | {row.measured} | {figure} | {target} | {'yes' if row.holds else 'NO'} |"
            )


main()
