import asyncio

import kibitz
from kibitz.server.tables.bot_pool import BotPool


def test_levels_1_to_7_need_no_worker_and_so_wait_for_no_search():
    match, failures = kibitz.game("wizard", rounds=[5]).start(1), []
    view = match.view(match.to_move[0])
    pool = BotPool(1, None, lambda: failures.append("stood in"))
    pool.close()
    for number in range(1, 8):
        assert asyncio.run(pool.choose(f"level{number}", view)) in view.legal
    assert not failures
    asyncio.run(pool.choose("level8", view))
    assert failures
