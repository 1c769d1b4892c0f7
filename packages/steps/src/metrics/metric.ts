import { definePart, type PartKind, type PartSpec } from "@winnow/core/definition/definition";
import type { Fields, Values } from "@winnow/core/definition/option";
import type { Labels } from "@winnow/numerics/matrix";
import { identified } from "../fitness/identity.ts";

export interface Metric {
  /** Its column in a table of results. */
  readonly name: string;
  /** Higher is better. */
  readonly measure: (scores: Float64Array, labels: Labels) => number;
}

export const metricKind: PartKind<Metric> = { name: "metric" };

export function defineMetric<F extends Fields = {}>({
  measure,
  ...spec
}: PartSpec<F> & {
  readonly measure: (scores: Float64Array, labels: Labels, options: Values<F>) => number;
}) {
  return definePart(metricKind, {
    ...spec,
    create(options: Values<F>) {
      const metric: Metric = {
        // A metric may be asked for twice with different options, so those are in the column's name.
        name: [spec.name, ...Object.values(options).map(String)].join("_"),
        measure: (scores, labels) => measure(scores, labels, options),
      };
      return identified(metric, spec, options);
    },
  });
}
