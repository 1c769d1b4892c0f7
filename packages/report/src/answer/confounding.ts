import type { Row } from "@winnow/core/values/table";
import { isConfounding } from "../estimates.ts";
import { html, type Content } from "../page/html.ts";
import { groupRows, isLeaky, isNumber, textIn, type Sheet } from "../sheet.ts";
import { brief, labelOf } from "../wording.ts";
import { limitsOf, sentence, strong } from "./finding.ts";

const MOST_SPELT_OUT = 4;

const BUILT_IN = new Map([
  ["(all)", "All covariates together give"],
  ["(depth)", "Sequencing depth alone gives"],
  ["(strata)", "The strata alone give"],
]);

export function confoundingIn(sheets: readonly Sheet[]): Content[] {
  return sheets.filter(isConfounding).flatMap((sheet) => {
    const places = [...sheet.listed, ...sheet.counted];
    const groups = groupRows(sheet.rows, places);
    if (groups.length > MOST_SPELT_OUT) return [];
    return groups.map((rows) => {
      const row = rows.find(({ covariate }) => covariate === "(all)") ?? rows[0];
      const place = labelOf(row, places);
      return sentence([place && `${place}: `, describe(row)], isLeaky(sheet, row));
    });
  });
}

function describe(row: Row): Content {
  const covariate = textIn(row, "covariate");
  const subject = BUILT_IN.get(covariate) ?? `${covariate} alone gives`;
  const alone = strong(brief(Number(row.auc_alone_mean)));
  const limits = limitsOf(row, "auc_added");
  const added =
    isNumber(row.auc_added_mean) &&
    html` Adding the model changes that by
    ${strong((row.auc_added_mean > 0 ? "+" : "") + brief(row.auc_added_mean))}${limits && ` (95% limits ${limits})`}.`;
  return html`${subject} an AUC of ${alone}.${added}`;
}
