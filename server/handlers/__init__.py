"""What answers a link: the screens, plain mode, somebody's own bot, or one printed reply."""
