"""The referee's end. All of it runs in one asyncio loop, but for the store and the bots."""
