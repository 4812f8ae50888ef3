"""The room: people, tables, seats, clocks, chat and match records. It knows games only through their protocol."""
