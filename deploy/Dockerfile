# From the repository's root: docker build --file deploy/Dockerfile --tag musterbook .
FROM python:3.13-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home musterbook \
    && install --directory --owner musterbook --mode 700 /data

RUN --mount=target=/source pip install --no-cache-dir --constraint /source/requirements.txt /source

USER musterbook
# A proxy reaches a container from a private address, never from loopback.
ENV MUSTERBOOK_DATA=/data MUSTERBOOK_PROXIES=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health/')"]
ENTRYPOINT ["musterbook"]
CMD ["serve", "--host", "0.0.0.0", "--no-link"]
