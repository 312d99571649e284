web: napoleon-tg run
