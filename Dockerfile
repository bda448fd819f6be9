FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir "/source[postgres]" \
    && useradd --system barpoint \
    && install -d -o barpoint -m 0700 /data

USER barpoint
WORKDIR /data
VOLUME /data
ENV BARPOINT_HOST=0.0.0.0 BARPOINT_DATABASE=sqlite:////data/barpoint.db
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["barpoint"]
CMD ["serve"]
