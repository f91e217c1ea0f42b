"""A trained policy knows actions and planes by their numbers, so new ones come only at the end."""

from hexfront.env import env
from tests.support import position

ACTIONS = (
    "hex 0,0; hex 1,0; hex 2,0; hex 0,1; hex 1,1; hex 2,1; end turn; use power; wait; capture; "
    "unload; buy infantry; buy rockets; buy halftrack; buy tank; buy flak; buy howitzer; "
    "buy chopper; buy lifter; buy jet; buy gunboat; buy barge"
)
PLANES = (
    "our hp; allied hp; enemy hp; ready; capture progress; passengers; vip; rank; our building; "
    "allied building; enemy building; our exit; in sight; legal; chosen unit; chosen hex; "
    "damage; return damage; kill; enemy distance; building distance; funds; round; points; "
    "enemy points; charge; phase who; phase where; phase what; phase drop; phase site; "
    "phase place; infantry; rockets; halftrack; tank; flak; howitzer; chopper; lifter; jet; "
    "gunboat; barge; chosen infantry; chosen rockets; chosen halftrack; chosen tank; "
    "chosen flak; chosen howitzer; chosen chopper; chosen lifter; chosen jet; chosen gunboat; "
    "chosen barge; board; cover; key; cost foot; cost wheel; cost track; cost air; cost sea; "
    "cost shallows; town; factory; airfield; port; hq"
)


def test_the_actions_and_planes_keep_their_numbers():
    game = env(position("...\n...\nred tank 0,0\nblue tank 2,1"))
    assert "; ".join(game.action_names).startswith(ACTIONS)
    assert "; ".join(game.plane_names).startswith(PLANES)
