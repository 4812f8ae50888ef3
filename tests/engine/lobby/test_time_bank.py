"""What lengthens a clock: the time bank, and a listener's allowance."""

from tests.support.lobby import asked_first


async def stays_busy(harness, viewer):
    """How long a person who never stops pressing keys holds their question open."""
    began, moves = harness.clock.now(), viewer.view.moves
    while viewer.view.moves == moves:
        viewer.report.activity(occupied=True)
        await harness.wait(0.5)
    return harness.clock.now() - began


async def test_the_bank_is_drawn_on_while_someone_is_busy_and_cannot_be_drawn_twice(harness):
    first, second = asked_first(*await harness.table("ada", "lin"))
    assert await stays_busy(harness, first) == 30 + 30
    await harness.play(second, until=lambda: first.view.prompt)
    allowed = first.view.allowed
    assert await stays_busy(harness, first) == allowed
    assert (first.view.clock_answers, second.view.clock_answers) == (2, 0)


async def test_only_the_time_taken_is_charged_and_an_answer_puts_a_little_back(harness):
    first, _ = asked_first(*await harness.table("ada", "lin"))
    await harness.wait(29)
    first.report.activity(occupied=True)
    await harness.wait(6)
    first.answer()
    await harness.wait()
    assert first.seat_state.bank_spent == 5 - 2


async def test_the_others_are_sent_nothing_when_a_clock_is_lengthened(harness):
    first, second = asked_first(*await harness.table("ada", "lin"))
    sent = []
    second.on_view = sent.append
    await harness.wait(29)
    first.report.activity(occupied=False)
    first.report.reading(10)
    assert sent == []
    second.subscriber.refresh()
    assert first.view.deadline > 34 and second.view.deadline == 30


async def test_a_listener_gets_the_time_that_the_reading_takes_up_to_a_cap(harness):
    first, _ = asked_first(*await harness.table("ada", "lin"))
    first.report.reading(60)
    assert first.view.deadline == 30 + 20
    first.report.reading(100_000)
    await harness.wait(29)
    first.report.reading(100_000)
    assert first.view.deadline == 30 + 30


async def test_a_pass_made_for_someone_waits_while_they_are_busy_as_their_own_answer_would(harness):
    viewers = await harness.table("ada", "lin", "kim", "joe", game="stand")  # One of four draws a secret card.

    def disguised():
        open_prompts = viewers[0].table.live_match.timers.open_prompts
        return [viewers[seat] for seat, one in open_prompts.items() if one.forced and one.needs_disguise]

    await harness.play(*viewers, until=disguised)
    viewer, began = disguised()[0], harness.clock.now()
    while viewer in disguised():
        viewer.report.activity(occupied=True)
        await harness.wait(0.5)
        if harness.clock.now() - began >= 8 + 30:
            break
    assert harness.clock.now() - began == 8 + 30
    assert viewer.seat_state.bank_spent == 30
    assert viewer.view.clock_answers == 0
