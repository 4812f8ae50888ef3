"""Who is who: accounts by key, guests by secret, their names, and linking keys."""

from collections.abc import Iterator
from functools import partial
from hashlib import sha256

from engine.game import Refused
from engine.lobby import codes
from engine.lobby.accounts.names import MAX_WIDTH, name_key, proper_name
from engine.lobby.accounts.person import Person
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import Kind, RecordedPlayer
from engine.lobby.session import LINK_MINUTES, NameTaken
from engine.lobby.store import Account

_MAX_IGNORED = 200
_FALLBACK_NAMES = ("Otter", "Heron", "Lynx", "Finch", "Badger", "Marten", "Puffin", "Ibex", "Wren", "Gecko", "Tapir")


def _id_from(kind: Kind, source: str) -> str:
    return f"{kind}:{sha256(source.encode()).hexdigest()[:32]}"


class PersonRegistry:
    """The people who are connected or seated, with unique names, and their stored accounts."""

    def __init__(self, context: LobbyContext) -> None:
        self._context = context
        self._by_id: dict[str, Person] = {}
        self._by_name: dict[str, Person] = {}
        self._links: dict[str, tuple[str, float]] = {}
        # What is on its way to the disk, and so cannot be read from the store yet.
        self._names_in_writing: dict[str, Person] = {}
        self._keys_in_writing: dict[str, str] = {}
        self._being_deleted: set[str] = set()

    def __iter__(self) -> Iterator[Person]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def id_of_key(self, key: str) -> str:
        account = self._context.store.account_of_key(key)
        if known := self._keys_in_writing.get(key) or (account and account.id):
            return known
        # A key that was moved to an account since deleted must not fall back into the one that it left.
        person_id = _id_from("account", key)
        while self._context.store.is_anothers(person_id, key):
            person_id = _id_from("account", person_id)
        return person_id

    def with_key(self, key: str, suggestion: str) -> Person:
        person_id = self.id_of_key(key)
        if person_id in self._being_deleted:
            raise Refused("That account is being deleted. Try again in a moment.")
        if person := self._by_id.get(person_id):
            return person
        account = self._context.store.account(person_id)
        return self._register(
            _person_of(account) if account else Person(person_id, self._unused_name(suggestion), "account")
        )

    def guest(self, secret: str, suggestion: str) -> Person:
        return self._register(Person(_id_from("guest", secret), self._unused_name(suggestion), "guest"))

    def guest_with(self, secret: str) -> Person | None:
        return self._by_id.get(_id_from("guest", secret))

    def program(self, owner: str, name: str | None) -> Person:
        """Somebody's own bot. It is not its owner, so that the two can sit at one table."""
        name = proper_name(name) if name else None
        person_id = _id_from("program", f"{owner} {name_key(name or '')}")
        return self._by_id.get(person_id) or self._register(Person(person_id, self._unused_name(name or ""), "program"))

    def seated_as(self, person_id: str, player: RecordedPlayer) -> Person:
        """The holder of a seat at a table that is being brought back."""
        if person := self._by_id.get(person_id):
            return person
        account = self._context.store.account(person_id)
        return self._register(_person_of(account) if account else Person(person_id, player.name, player.kind))

    def named(self, name: str) -> Person | None:
        return self._by_name.get(name_key(name))

    def with_id(self, person_id: str) -> Person | None:
        return self._by_id.get(person_id)

    def with_part_of_name(self, typed: str) -> Iterator[Person]:
        part = name_key(typed)
        return (person for key, person in self._by_name.items() if part and part in key)

    def is_another_accounts(self, name: str, asker: Person) -> bool:
        holder = self.named(name)
        return self._is_taken(name, asker) and (holder is None or holder.kind == "account")

    def forget_if_gone(self, person: Person) -> None:
        has_place = person.table_codes or person.queue_codes or person.tournament_codes
        if person.session is None and not has_place and not person.unwritten:
            if self._by_id.get(person.id) is person:
                del self._by_id[person.id]
            self._release_name(person)

    def rename(self, person: Person, typed: str, *, is_playing: bool = False) -> None:
        name = proper_name(typed)
        if name != person.name and is_playing:
            raise Refused("You can change your name once your games are over.")
        if self._is_taken(name, person):
            refusal = NameTaken if self.is_another_accounts(name, person) else Refused
            raise refusal(f"Somebody has a name too like {name}. Please pick another.")
        self._release_name(person)
        person.name = name
        self._by_name[name_key(name)] = person
        person.settings["named"] = True
        self.save(person)

    def ignore(self, person: Person, name: str) -> str:
        """Start or stop ignoring someone, and say which."""
        for other_id, known_as in person.ignored.items():
            if name_key(known_as) == name_key(name):
                del person.ignored[other_id]
                self.save(person)
                return f"You will hear {known_as} again."
        other = self.named(name) or self._context.store.account_named(name_key(name))
        if other is None or other.id == person.id:
            raise Refused("Nobody else here has that name.")
        if len(person.ignored) >= _MAX_IGNORED:
            raise Refused(f"You can ignore at most {_MAX_IGNORED} people.")
        person.ignored[other.id] = other.name
        self.save(person)
        return f"You will not see what {other.name} says. Do the same again to undo it."

    def save(self, person: Person) -> None:
        if person.kind != "account" or person.is_deleted:
            return

        key = None if person.saved else person.key
        person.saved = True
        # However fast changes come, one write is on its way and one more follows it.
        person.unwritten = min(person.unwritten + 1, 2)
        if person.unwritten == 1:
            self._write(person, key)

    def begin_deletion(self, person: Person) -> None:
        """From now on nothing writes the account again, lets anyone into it, or links a key to it."""
        person.is_deleted = True
        self._being_deleted.add(person.id)
        self._links = {code: link for code, link in self._links.items() if link[0] != person.id}

    def end_deletion(self, person: Person) -> None:
        self._being_deleted.discard(person.id)
        self._by_id.pop(person.id, None)
        self._release_name(person)

    def link_code(self, person: Person) -> str:
        if person.kind != "account":
            raise Refused("Guests have no account to link. Connect with an SSH key to get one.")
        if person.is_deleted:
            raise Refused("That account is being deleted.")
        self.save(person)
        now = self._context.clock.now()
        self._links = {code: link for code, link in self._links.items() if link[1] > now and link[0] != person.id}
        code = codes.new_code(codes.LINK)
        self._links[code] = (person.id, now + LINK_MINUTES * 60)
        return code

    def link(self, key: str, code: str) -> bool:
        """Give a key to the account that made the code. False if there is no such code."""
        account_id, expires = self._links.get(code, ("", 0.0))
        if not account_id or expires <= self._context.clock.now():
            return False
        old_id = self.id_of_key(key)
        if old_id == account_id:
            raise Refused(
                f"This key is part of that account already. It is {key}. Use the code with your other key: "
                "ssh -o IdentitiesOnly=yes -i KEYFILE keeps an agent from offering this one first."
            )
        if old_id in self._by_id:
            raise Refused("This key is connected or has a seat. Leave its games and close its window first.")
        del self._links[code]
        self._keys_in_writing[key] = account_id
        self._context.store.link_key(key, account_id, partial(self._keys_in_writing.pop, key, None))
        return True

    def _write(self, person: Person, key: str | None) -> None:
        account = Account(person.id, person.name, name_key(person.name), {**person.settings}, {**person.ignored})

        def written() -> None:
            self._names_in_writing.pop(account.name_key, None)
            person.unwritten -= 1
            if person.is_deleted:
                person.unwritten = 0
            elif person.unwritten:
                self._write(person, key)
            self.forget_if_gone(person)

        self._names_in_writing[account.name_key] = person
        self._context.store.save_account(account, key, written, written)

    def _register(self, person: Person) -> Person:
        self._by_id[person.id] = self._by_name[name_key(person.name)] = person
        return person

    def _release_name(self, person: Person) -> None:
        if self.named(person.name) is person:
            del self._by_name[name_key(person.name)]

    def _is_taken(self, name: str, asker: Person | None = None) -> bool:
        key = name_key(name)
        holder = self._by_name.get(key) or self._names_in_writing.get(key) or self._context.store.account_named(key)
        return holder is not None and (asker is None or holder.id != asker.id)

    def _unused_name(self, suggestion: str) -> str:
        """A name that nobody has, as close to the suggestion as may be."""
        rng = self._context.rng
        try:
            stem = proper_name(suggestion[:MAX_WIDTH])
        except Refused:
            stem = rng.choice(_FALLBACK_NAMES)
        name, digits = stem, 2
        while self._is_taken(name):
            number = str(rng.randrange(2, 10**digits))
            try:
                name = proper_name(stem[: MAX_WIDTH - digits] + number)
            except Refused:
                stem = rng.choice(_FALLBACK_NAMES)
            digits = min(digits + 1, 6)
        return name


def _person_of(account: Account) -> Person:
    return Person(account.id, account.name, "account", {**account.settings}, {**account.ignored}, saved=True)
