import { program } from "../../tsup.base.ts";

export default { ...program, entry: ["src/buzz-conformance.ts"] };
