"""Choosing some of the stored games."""

from contextlib import closing
from datetime import date, timedelta

from minewise.store.selection import Filter
from minewise.store.store import Store
from tests.helpers.stores import days_ago, stock


def test_a_span_takes_the_whole_of_its_first_and_last_days(home):
    starts = [(4, "23:59"), (3, "00:00"), (2, "23:59"), (1, "00:00")]
    stock(home, *({"started": days_ago(days, clock)} for days, clock in starts))
    span = Filter(since=date.today() - timedelta(3), until=date.today() - timedelta(2))
    with closing(Store(home)) as store:
        assert sorted(store.ids(span)) == [2, 3]
