"""The settings, from any menu."""

from spite_tui.ui.seat_app import SeatApp


async def open_settings(app: SeatApp) -> None:
    # Forms are slow to import.
    from spite_tui.ui.menus.settings import SettingsDialog

    await app.push_screen_wait(
        SettingsDialog(
            app.settings, app.change_settings, guest=app.IS_GUEST, plays_bots=app.PLAYS_BOTS
        )
    )
