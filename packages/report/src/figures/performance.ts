import { armsOf, estimatesOf, isArea, isQuoted, isWholeArea, unitOf } from "../estimates.ts";
import type { Estimates } from "../estimates.ts";
import { has, isLeaky, isNumber, keysOf, groupRows, textIn, type Sheet } from "../sheet.ts";
import { capital, listOf, nameOfMeasure } from "../wording.ts";
import type { Colours } from "./colours.ts";
import { figureOf, type Figure, type Recogniser } from "./figure.ts";
import { intervals } from "./intervals.ts";

/** Above this ratio of sizes, a linear scale would crush the small subsets together. */
const WIDE_RANGE = 12;

export const performance: Recogniser = (sheet, sheets, colours) => {
  const own = estimatesOf(sheets).filter((estimates) => estimates.sheet === sheet);
  // Its AUCs were drawn from another table, and its sizes say little without them.
  if (has(sheet, "auc") && !own.some(({ measure }) => isArea(measure))) return [];
  return own.filter(isWorthDrawing).map((estimates) => estimatesFigure(estimates, sheets, colours));
};

function isWorthDrawing({ measure, rows, scores }: Estimates): boolean {
  if (isArea(measure))
    return rows.length > 1 || scores.length > 1 || isNumber(rows[0]![`${measure}_low`]);
  // A size that the workflow fixes says nothing.
  const isFixed =
    measure === "features" &&
    rows.every((row) => row.features_low === row.features_high) &&
    rows.every((row) => Number(row.n) > 1 && row.features_low !== null);
  return !isFixed && groupRows(rows, [measure]).length > 1;
}

function estimatesFigure(estimates: Estimates, sheets: readonly Sheet[], colours: Colours): Figure {
  const { sheet, measure, keys, isTested } = estimates;
  const name = nameOfMeasure(measure);
  const values = estimates.rows.map((row) => Number(row[measure]));
  const [least, most] = [
    values.reduce((a, b) => Math.min(a, b)),
    values.reduce((a, b) => Math.max(a, b)),
  ];
  const isLogarithmic = measure === "features" && least >= 1 && most > WIDE_RANGE * least;
  const hasChance = isWholeArea(measure) || measure.includes("mcclish");
  const quoted = sheets.find(
    (other) => isQuoted(other) && has(other, measure) && keys.some((key) => has(other, key)),
  );

  const { rows, spec, remarks } = intervals({
    ...estimates,
    arms: armsOf(estimates),
    colours,
    column: measure,
    title: capital(name) + (isLogarithmic ? " (logarithmic)" : ""),
    reference: hasChance ? 0.5 : undefined,
    quoted: quoted?.rows,
    isLeaky: (row) => isLeaky(sheet, row),
    isLogarithmic,
  });
  const isMean = rows.some((row) => Number(row.n) > 1);
  const isHeldOut = isTested && isArea(measure);
  const samples = sheet.isSplit || sheet.leaks.length > 0 ? "test samples" : "a separate cohort";
  const title = `${capital(name)}${isHeldOut ? ` on ${samples}` : ""}${sheet.isShuffled ? ", with shuffled labels" : ""}`;
  return figureOf(sheet, {
    kind: measure,
    title: keys.length > 0 ? `${title}, by ${listOf(keys)}` : title,
    caption: [
      isMean
        ? `Each large point is a mean over ${unitOf(estimates)}s.`
        : "Each point is a single value.",
      ...remarks,
      hasChance && "The dashed line is chance, and 1 is perfect.",
    ],
    rows,
    spec,
  });
}

export const isDifferences = (sheet: Sheet) =>
  has(sheet, "metric", "against", "difference", "difference_low", "p");

/** The rows of a `compare` table for each area under the curve, or else for its first metric. */
export function differencesIn(sheet: Sheet) {
  const groups = groupRows(
    sheet.rows.filter((row) => isNumber(row.difference)),
    ["metric"],
  );
  const areas = groups.filter(([row]) => isArea(textIn(row, "metric")));
  return (areas.length > 0 ? areas.slice(0, 3) : groups.slice(0, 1)).map((rows) => {
    const keys = keysOf({ ...sheet, rows });
    // With one rival, its name tells no rows apart, but the reader still needs it.
    const by = sheet.columns.find((column) => column === sheet.settings.by);
    return {
      metric: textIn(rows[0], "metric"),
      against: [...new Set(rows.map((row) => textIn(row, "against")))].join(" or "),
      keys: [...new Set([...keys, ...(by === undefined ? [] : [by])])],
      by,
      rows,
    };
  });
}

export const differences: Recogniser = (sheet, _, colours) =>
  (isDifferences(sheet) ? differencesIn(sheet) : []).map(
    ({ metric, against, keys, by, rows: all }) => {
      const name = nameOfMeasure(metric);
      const { rows, spec, remarks } = intervals({
        rows: all,
        keys,
        arms: by === undefined ? [] : [by],
        colours,
        column: "difference",
        title: `${capital(name)} minus that of ${against}`,
        reference: 0,
        isLeaky: (row) => isLeaky(sheet, row),
      });
      return figureOf(sheet, {
        kind: `difference-${metric}`,
        title: `Difference in ${name} from ${against}`,
        caption: [
          "Each point is a mean difference on the same test sets.",
          ...remarks,
          "Where the limits cross the dashed line, the data do not tell the two apart.",
        ],
        rows,
        spec,
      });
    },
  );
