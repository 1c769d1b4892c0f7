import { Refusal } from "@winnow/core/refusal";
import { quote } from "@winnow/core/wording";

/** `placeOf` says where in the file the id at an index stands. */
export function requireDistinct(
  file: { readonly name: string },
  ids: readonly string[],
  placeOf: (index: number) => string,
): void {
  const firstSeen = new Map<string, number>();
  for (const [index, id] of ids.entries()) {
    if (id === "") throw new Refusal(`${file.name} has no id at ${placeOf(index)}`);
    const earlier = firstSeen.get(id);
    if (earlier !== undefined) {
      throw new Refusal(
        `${file.name} has ${quote(id)} twice, at ${placeOf(earlier)} and at ${placeOf(index)}`,
      );
    }
    firstSeen.set(id, index);
  }
}
