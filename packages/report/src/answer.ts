import type { AnswerReport, Sanitise } from "./documents.ts";
import { fit } from "./fit.ts";
import { coverage, footer, header, lengthNote, movedNote, notes, stoppedNote } from "./frame.ts";
import { blocks } from "./text.ts";

export function renderAnswer(report: AnswerReport, sanitise: Sanitise): string {
  return fit(report, sanitise, {
    write: (fields) =>
      blocks(
        header("Answer about", report),
        notes(movedNote(report, "ask"), stoppedNote(report, "answer")),
        fields.prose(report.answer),
        footer(report, coverage(report, fields), lengthNote(fields)),
      ),
  }).body;
}
