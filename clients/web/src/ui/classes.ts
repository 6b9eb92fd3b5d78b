/** A `class` attribute with the names whose value is truthy. */
export function classes(names: { [name: string]: unknown }): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}
