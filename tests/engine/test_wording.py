from engine.wording import counted, dollars, full_stop, listed, ordinal, percent, signed


def test_a_list_has_commas_and_one_and():
    names = ["Ada", "Bo", "Cy"]
    assert [listed(names[:count]) for count in range(4)] == ["", "Ada", "Ada and Bo", "Ada, Bo and Cy"]


def test_only_one_of_a_thing_is_singular():
    assert [counted(count, "card") for count in range(3)] == ["0 cards", "1 card", "2 cards"]
    assert [counted(count, "die", "dice", zero="no") for count in range(3)] == ["no dice", "1 die", "2 dice"]


def test_an_ordinal_follows_the_last_digit_except_in_the_teens():
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 102, 111)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"


def test_a_small_chance_is_not_rounded_to_nothing():
    assert [percent(chance) for chance in (0, 0.0004, 0.001, 0.5)] == ["0.0%", "<0.1%", "0.1%", "50.0%"]


def test_numbers_are_grouped_in_thousands():
    assert counted(1_200, "game") == "1,200 games"
    assert dollars(1_200_000) == "$1,200,000"


def test_a_change_in_dollars_has_its_sign_first():
    assert [signed(amount) for amount in (1_200, 0, -300)] == ["+$1,200", "$0", "-$300"]


def test_a_sentence_gets_one_closing_mark():
    assert [full_stop(words) for words in ("Use TELEPORT", "Use IT'S TWINS!")] == ["Use TELEPORT.", "Use IT'S TWINS!"]
