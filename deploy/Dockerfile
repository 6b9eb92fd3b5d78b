# From the repository's root: docker build -f deploy/Dockerfile -t cardtable .
# Another base needs Python 3.11 or later as `python`, with its venv module.
ARG BASE=docker.io/library/python:3.13-slim

FROM $BASE AS build
COPY . /source
RUN python -m venv /opt/cardtable && /opt/cardtable/bin/pip install --no-cache-dir /source

FROM $BASE
COPY --from=build /opt/cardtable /opt/cardtable
RUN install -d -o 10001 -g 10001 /data
# With no CARDTABLE_STORE, the SQLite file goes under /data.
VOLUME /data
ENV PATH=/opt/cardtable/bin:$PATH CARDTABLE_HOST=0.0.0.0 XDG_DATA_HOME=/data
USER 10001:10001
EXPOSE 8080 50051
ENTRYPOINT ["cardtable"]
CMD ["serve"]
