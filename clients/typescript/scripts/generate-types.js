// Writes src/schema.ts: the JSON that the gateway prints for each message in proto/. With --check, only compares.
//
// The usual generators make every field optional. The gateway prints default values, so here only the fields with
// presence are optional, and callers need no `?? []` on every list.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const ROOT = new URL("../../../", import.meta.url);
const TARGET = new URL("../src/schema.ts", import.meta.url);
const BUF = createRequire(import.meta.url).resolve("@bufbuild/buf/bin/buf");
/** With its imports, all that a client can meet. */
const API = "proto/cardtable/v1/service.proto";
const PACKAGE = ".cardtable.v1.";
const GRPC_ONLY = ["PlayRequest", "Command", "PlayResponse", "Reply"];
/** Names that would shadow JavaScript's own. */
const RENAMED = { Record: "GameRecord", Error: "ErrorBody", Event: "TableEvent" };
const FOREIGN = {
  TYPE_STRING: "string",
  TYPE_BOOL: "boolean",
  TYPE_INT32: "number",
  TYPE_UINT32: "number",
  TYPE_DOUBLE: "number",
  ".google.protobuf.Duration": "Duration",
  ".google.protobuf.Timestamp": "Timestamp",
  ".google.protobuf.Value": "Json",
  ".google.protobuf.Struct": "{ [key: string]: Json }",
};
/** Field numbers in descriptor.proto, by which comments are located. */
const PATH = { fileMessage: 4, fileEnum: 5, member: 2, nestedMessage: 3, nestedEnum: 4 };
const PREAMBLE = `// Generated from proto/ by scripts/generate-types.js. Do not edit.

/** Seconds, such as "0.5s". */
export type Duration = \`\${number}s\`;
/** A time in RFC 3339 form. */
export type Timestamp = string;
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
`;

function comment(file, path, indent = "") {
  const text = file.sourceCodeInfo.location.find((place) => String(place.path) === String(path))?.leadingComments;
  return text ? `${indent}/** ${text.trim().replace(/\s+/g, " ")} */\n` : "";
}

function valueType(field) {
  const name = field.typeName ?? field.type;
  if (name.startsWith(PACKAGE)) {
    const local = name.slice(PACKAGE.length).replaceAll(".", "");
    return RENAMED[local] ?? local;
  }
  if (!FOREIGN[name]) throw new Error(`No JSON type is known for ${name}, in the field ${field.name}.`);
  return FOREIGN[name];
}

function mapEntry(field, message) {
  return message.nestedType?.find((type) => type.options?.mapEntry && field.typeName?.endsWith(`.${type.name}`));
}

function hasPresence(field) {
  return field.label !== "LABEL_REPEATED" && (field.oneofIndex !== undefined || field.type === "TYPE_MESSAGE");
}

function member(field, message) {
  const key = JSON.stringify(field.jsonName).replace(/^"(\w+)"$/, "$1");
  const entry = mapEntry(field, message);
  if (entry) return `${key}: { [key: string]: ${valueType(entry.field[1])} }`;
  if (field.label === "LABEL_REPEATED") return `${key}: ${valueType(field)}[]`;
  return `${key}${hasPresence(field) ? "?" : ""}: ${valueType(field)}`;
}

function enumType(file, type, path, prefix) {
  const values = type.value.map((value) => `  | "${value.name}"`);
  if (type.name === "Card") values.push("  | number"); // a plug-in's cards have no name in the schema
  return `${comment(file, path)}export type ${prefix}${type.name} =\n${values.join("\n")};\n`;
}

function messageTypes(file, message, path, prefix = "") {
  if (message.options?.mapEntry || GRPC_ONLY.includes(message.name)) return [];
  const name = prefix + message.name;
  const members = (message.field ?? []).map(
    (field, index) => `${comment(file, [...path, PATH.member, index], "  ")}  ${member(field, message)};\n`,
  );
  return [
    `${comment(file, path)}export interface ${RENAMED[name] ?? name} {\n${members.join("")}}\n`,
    ...(message.enumType ?? []).map((type, index) => enumType(file, type, [...path, PATH.nestedEnum, index], name)),
    ...(message.nestedType ?? []).flatMap((type, i) =>
      messageTypes(file, type, [...path, PATH.nestedMessage, i], name),
    ),
  ];
}

/** Every message and enum in these, by its full name. */
function declared(scopes, prefix) {
  return scopes.flatMap((scope) =>
    [...(scope.messageType ?? scope.nestedType ?? []), ...(scope.enumType ?? [])].flatMap((type) => [
      [prefix + type.name, type],
      ...declared([type], `${prefix}${type.name}.`),
    ]),
  );
}

function defaultOf(field, message, byName) {
  if (field.label === "LABEL_REPEATED") return mapEntry(field, message) ? {} : [];
  if (field.type === "TYPE_ENUM") return byName.get(field.typeName).value[0].name;
  return { string: "", boolean: false, number: 0 }[valueType(field)];
}

function shapes(byName) {
  const names = new Set([`${PACKAGE}View`]);
  const lines = [];
  for (const name of names) {
    const message = byName.get(name);
    const shape = { defaults: {}, parts: {} };
    for (const field of message.field ?? []) {
      if (!hasPresence(field)) shape.defaults[field.jsonName] = defaultOf(field, message, byName);
      if (byName.get(field.typeName)?.field && !mapEntry(field, message)) {
        shape.parts[field.jsonName] = field.typeName.slice(PACKAGE.length);
        names.add(field.typeName);
      }
    }
    lines.push(`  "${name.slice(PACKAGE.length)}": ${JSON.stringify(shape)},\n`);
  }
  return `/** For each message in a View: the defaults that a compact update leaves out, and the types of its parts. */
export const SHAPES: { [message: string]: { defaults: object; parts: { [field: string]: string } } } = {
${lines.join("")}};\n`;
}

const image = execFileSync(process.execPath, [BUF, "build", "--path", API, "-o", "-#format=json"], { cwd: ROOT });
const files = JSON.parse(image).file.filter((file) => `.${file.package}.` === PACKAGE);
const types = files.flatMap((file) => [
  ...(file.enumType ?? []).map((type, index) => enumType(file, type, [PATH.fileEnum, index], "")),
  ...(file.messageType ?? []).flatMap((message, index) => messageTypes(file, message, [PATH.fileMessage, index])),
]);
const source = [PREAMBLE, ...types, shapes(new Map(declared(files, PACKAGE)))].join("\n");

if (!process.argv.includes("--check")) {
  writeFileSync(TARGET, source);
} else if (readFileSync(TARGET, "utf8") !== source) {
  console.error("clients/typescript/src/schema.ts differs from proto/. Run `npm run generate`.");
  process.exit(1);
}
