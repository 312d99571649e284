# The bot and a Valkey that keeps its data. Settings go in .env, beside this file.
name: napoleon-tg

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      REDIS_URL: redis://store:6379/0
      PORT: "8080"
    ports:
      # For this machine only: a reverse proxy brings the webhook's https here.
      - 127.0.0.1:8080:8080
    volumes:
      - bot:/data
    networks: [default, store]
    depends_on:
      store:
        condition: service_healthy
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      driver: local

  store:
    image: valkey/valkey:8-alpine
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes:
      - store:/data
    # It has no password, so only the bot may reach it.
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging: *logging

networks:
  store:
    internal: true

volumes:
  bot:
  store:
