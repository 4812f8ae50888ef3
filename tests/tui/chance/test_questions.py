import pytest
from msgspec.structs import replace

from engine.chance import Auction, Betting, Bid, LastChance, NameJoker, NoBet, Opening, Pass, Roll, SideBet, SitOut
from engine.game import Refused
from tests.tui.chance.tables import RecordingPresenter, played, random_game, scripted_match, view_of
from tui.chance import CHANCE_UI
from tui.presenter import TABLE_KEYS
from tui.render.lines import width_of

SEEDS = range(12)


def prompts(seed):
    return [view_of(match, seat, coach=seed % 2 == 0) for match in random_game(seed) for seat in match.awaited[:2]]


def reachable(table):
    """All that the allowed choices send, through a second question if one follows."""
    viewer = RecordingPresenter()
    first = viewer.presenter.question(table)
    for choice in (choice for choice in first.choices if not choice.why_not):
        for amount in choice.amount_input.values if choice.amount_input else (None,):
            choice.choose(amount)
    second = viewer.presenter.question(table)
    for choice in second.choices if second.id != first.id else ():
        choice.choose()
    return viewer.sent


@pytest.mark.parametrize("seed", SEEDS)
def test_the_choices_send_every_legal_action_and_no_other(seed):
    for table in prompts(seed):
        assert set(reachable(table)) == set(table.legal)


@pytest.mark.parametrize("seed", SEEDS)
def test_enter_alone_sends_the_default_or_with_the_coach_a_legal_move_and_its_reason(seed):
    for table in prompts(seed):
        viewer = RecordingPresenter()
        question = viewer.presenter.question(table)
        while not viewer.sent:
            viewer.enter(table)
        if table.coach and isinstance(table.position.phase, Opening | Auction | Betting):
            assert viewer.sent[0] in table.legal and question.choices[question.default].explain().startswith("Coach: ")
        else:
            assert viewer.sent == [table.prompt.default]


@pytest.mark.parametrize(
    ("pattern", "cash", "action", "why"),
    [
        ("12345", 5_000, SitOut(), "A bid of $100 averages +$431, and $1,000 on No +$606."),
        ("12345", 600, Bid(100), "This bid averages +$431, and a side bet only +$364."),
        ("1234J", 5_000, Bid(100), "This bid averages +$1,110, and a side bet only +$104."),
    ],
)
def test_the_coach_weighs_a_bid_against_the_side_bet_that_it_gives_up(pattern, cash, action, why):
    viewer, table = RecordingPresenter(), view_of(scripted_match(pattern, "11JJJ", cash=(cash, 5_000)))
    question = viewer.presenter.question(table)
    viewer.enter(table)
    assert viewer.sent == [action]
    assert question.choices[question.default].explain() == f"Coach: {why}"


def test_the_coach_bids_for_a_last_card_that_you_cannot_win_without():
    viewer, table = RecordingPresenter(), view_of(scripted_match("1234J").play(0, Bid(4_000)), 1)
    viewer.enter(table)
    assert viewer.sent == [Bid(4_100)]


@pytest.mark.parametrize("seed", SEEDS)
def test_questions_fit_the_prompt_rows_of_the_smallest_window(seed):
    for match in random_game(seed):
        for seat in (None, *range(match.seats)):
            question = RecordingPresenter().presenter.question(view_of(match, seat))
            assert 0 < width_of(question.text) <= (78 if match.result else 64), question.text
            assert width_of(question.note) <= 78, question.note
            keys = [choice.key for choice in question.choices]
            assert len(set(keys) - set(TABLE_KEYS)) == len(keys)
            for choice in question.choices:
                for amount in (
                    (choice.amount_input.values[0], choice.amount_input.values[-1]) if choice.amount_input else (None,)
                ):
                    assert 0 < width_of(choice.explain(amount)) <= 78, choice.explain(amount)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_screen_reader_is_briefed_and_can_hear_the_whole_table(seed):
    presenter, titles = RecordingPresenter().presenter, {topic.title for topic in CHANCE_UI.rules}
    for match in random_game(seed):
        table = view_of(match)
        assert 1 <= len(presenter.brief(table)) <= 3 + len(table.position.bets)
        said = presenter.describe(table)
        assert all(sentence.endswith(".") for sentence in said)
        assert all(any(sentence.startswith(name) for sentence in said) for name in table.names)
        assert presenter.topic(table) in titles


def outbid():
    return played(scripted_match("12345", cash=(5_000, 900, 5_000)), (0, Bid(1_000)))


def test_last_chance_is_not_called_by_its_key_however_often_enter_follows():
    viewer, table = RecordingPresenter(), view_of(outbid(), 1)
    viewer.choice(table, "LAST CHANCE").choose()
    assert "stake all your $900" in viewer.presenter.question(table).text
    viewer.enter(table)
    viewer.enter(table)
    assert viewer.sent in ([Pass()], [SitOut()])


def test_last_chance_is_called_once_it_is_confirmed():
    viewer, table = RecordingPresenter(), view_of(outbid(), 1)
    viewer.choice(table, "LAST CHANCE").choose()
    viewer.choice(table, "Yes, stake it all").choose()
    assert viewer.sent == [LastChance()]


def test_an_unconfirmed_last_chance_outlasts_a_raise_and_is_dropped_when_the_question_closes():
    viewer, raised = RecordingPresenter(), outbid().play(2, Bid(2_000))
    viewer.choice(view_of(outbid(), 1), "LAST CHANCE").choose()
    assert "stake all your $900" in viewer.presenter.question(view_of(raised, 1)).text
    viewer.presenter.question(replace(view_of(raised, 1), prompt=None))
    assert "bids $2,000" in viewer.presenter.question(view_of(raised, 1)).text


@pytest.mark.parametrize(
    ("seat", "label", "reason"), [(1, "Bid", "cannot top"), (2, "LAST CHANCE", "when your cash cannot")]
)
def test_a_call_that_is_not_allowed_says_why(seat, label, reason):
    with pytest.raises(Refused, match=reason):
        RecordingPresenter().choice(view_of(outbid(), seat), label).choose()


def test_a_required_side_bet_cannot_be_skipped():
    match = played(scripted_match("12345", side_bets_required=True), (0, Bid(100)), (1, SitOut()), (2, SitOut()))
    assert "required" in RecordingPresenter().choice(view_of(match, 1), "Skip").why_not


def test_staking_everything_carries_a_warning():
    match = played(outbid(), (1, Pass()), (2, Pass()))
    assert "you are out" in RecordingPresenter().choice(view_of(match, 1), "Bet No").explain(900)
    assert "go out" in RecordingPresenter().choice(view_of(outbid(), 2), "Bid").explain(5_000)


def test_hints_give_odds_only_with_the_coach():
    match = played(
        scripted_match("11JJJ", cash=(5_000, 5_000), dice="14425"),
        (0, Bid(100)),
        (1, Pass()),
        (1, NoBet()),
        (0, Roll()),
    )
    assert (
        RecordingPresenter().choice(view_of(match, coach=False), "Joker 4").hint
        == "Put two 4s on the card, and need one more."
    )
    assert "%" in RecordingPresenter().choice(view_of(match), "Joker 4").hint
    assert RecordingPresenter().choice(view_of(match), "Joker 4").click_target == NameJoker(4)


def test_a_waiting_player_is_reminded_of_their_bet():
    match = played(outbid(), (1, Pass()), (2, Pass()), (1, SideBet("no", 300)))
    question = RecordingPresenter().presenter.question(view_of(match, 1))
    assert question.text == "Side bets. Waiting for Gambit."
    assert question.note == "You bet $300 on No: you win if the card is missed."
