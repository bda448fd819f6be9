"""Update every language's file with the messages in the code, and create a file for each new tag that is named."""

from argparse import ArgumentParser

from babel import UnknownLocaleError

from barpoint.languages import choice, extract, po


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser("python -m barpoint.languages", description=__doc__)
    parser.add_argument("tags", nargs="*", metavar="TAG", help="such as de or pt-BR")
    paths = {*choice.files().values()}
    for tag in parser.parse_args(arguments).tags:
        try:
            paths.add(choice.FOLDER / f"{po.locale_of(choice.FOLDER / f'{tag}.po')}.po")
        except (ValueError, UnknownLocaleError):
            parser.error(f"{tag} is not the tag of a language.")
    messages = extract.template()
    print(f"The code has {len(messages)} messages.")
    for path in sorted(paths):
        left = sum(1 for message in extract.update(path, messages) if message.id and not po.is_translated(message))
        print(f"{path}: {left} to translate.")


if __name__ == "__main__":
    main()
