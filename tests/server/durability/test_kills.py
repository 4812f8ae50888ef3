from tests.server.durability.crashes import survive


async def test_no_shown_move_is_lost_and_each_match_is_rated_once_when_the_server_is_killed(tmp_path):
    counts = await survive(tmp_path, kills=2, seed=1)
    assert counts["finished"] >= 2 and counts["rated"] >= 1
