"""Past days' boards may never change: add to these, and never regenerate them.

Where there is no pytest, run this file itself.
"""

from datetime import date, timedelta
from hashlib import sha256

from minesweeper.dealer.daily import deal_daily

MONDAY = date(2026, 12, 21)
# The start square, and the mines as one bit a square.
FROZEN = {
    "2026-12-21": ((11, 4), "0000821a030011002284020020000108000000008040829450600418b8512020"),
    "2026-12-25": ((10, 4), "2402004f40840212000000008a400a020000310011900a020800740010080300"),
    "2026-12-26": ((1, 12), "180210200202140f000026208100000006184805122006430000003044400000"),
    "2026-12-27": ((11, 11), "8000088000002010020e41200a10801000005180141200014901440144400464"),
    "2028-02-29": ((4, 7), "4000000020c00044880040213a094491410009a01014000020040a0880010088"),
    "2040-01-02": ((13, 1), "0200004060000a0054420880840100804002b6010010c2204804204080489000"),
}
FOUR_WEEKS = "b24711971277774480322968cb1227f1c83c22edb7670937fad0655d69209433"


def board_of(day):
    layout, start = deal_daily(day)
    return layout.grid.square(start), f"{sum(1 << mine for mine in layout.mines):064x}"


def test_a_date_deals_what_it_dealt():
    assert {day: board_of(date.fromisoformat(day)) for day in FROZEN} == FROZEN


def test_four_weeks_deal_what_they_dealt():
    boards = [board_of(MONDAY + timedelta(days)) for days in range(28)]
    assert len(set(boards)) == 28
    assert sha256(repr(boards).encode()).hexdigest() == FOUR_WEEKS


if __name__ == "__main__":
    test_a_date_deals_what_it_dealt()
    test_four_weeks_deal_what_they_dealt()
    print("The daily boards are unchanged.")
