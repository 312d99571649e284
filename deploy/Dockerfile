# From the top of the repository: docker build -f deploy/Dockerfile -t napoleon-tg .
FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY napoleon_tg napoleon_tg
RUN python -m venv /opt/napoleon-tg \
    && /opt/napoleon-tg/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
# With FriBiDi, Pillow draws Arabic and Hebrew names in their own scripts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin napoleon \
    && install -d -o napoleon -g napoleon -m 700 /data
COPY --from=build /opt/napoleon-tg /opt/napoleon-tg
# numba's cache is filled at run time, since it fits only the processor that it was made on.
ENV PATH=/opt/napoleon-tg/bin:$PATH \
    NAPOLEON_DATA_DIR=/data/store \
    NUMBA_CACHE_DIR=/data/cache \
    PORT=8080
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=5); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
ENTRYPOINT ["napoleon-tg"]
CMD ["run"]
