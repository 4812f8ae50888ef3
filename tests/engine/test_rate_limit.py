from engine.rate_limit import KeyedRateLimiter, TokenBucket
from tests.support.clocks import ManualClock


def test_a_bucket_refills_at_its_rate_up_to_its_burst():
    clock = ManualClock()
    bucket = TokenBucket(clock.now, per_second=100, burst=200)
    assert (bucket.spend(200), bucket.spend(50), bucket.take(), bucket.seconds_until(50)) == (0, 0.5, False, 1)
    clock.advance(1000)
    assert (bucket.is_full, bucket.spend(300)) == (True, 1)


def test_waiting_exactly_one_interval_always_gives_a_token():
    clock = ManualClock()
    bucket = TokenBucket(clock.now, per_second=7 / 60, burst=1)
    for _ in range(1000):
        assert (bucket.take(), bucket.take()) == (True, False)
        clock.advance(60 / 7)


def test_each_key_has_its_own_bucket_and_only_refilled_ones_are_forgotten():
    clock = ManualClock()
    limiter = KeyedRateLimiter(clock.now, per_minute=6, burst=2)
    assert [limiter.take("ada") for _ in range(3)] == [True, True, False]
    assert all(limiter.take(f"early {number}") for number in range(500))
    assert not limiter.allows("ada")
    for number in range(2000):
        clock.advance(10)
        assert limiter.take(f"late {number}")
    assert len(limiter._buckets) < 100
