export { drawEvidence } from "../../plots/network/evidence.ts";
export { diagnosisNotice } from "./notice.ts";
