"""What answers a channel: the screens, plain mode, somebody's own bot, or one printed reply."""
