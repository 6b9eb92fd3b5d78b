"""Holding JSON against the OpenAPI document."""

from openapi_schema_validator import OAS30Validator

from cardtable.gateway.openapi import document


def check(schema, value):
    OAS30Validator(document() | {"$ref": f"#/components/schemas/{schema}"}).validate(value)
