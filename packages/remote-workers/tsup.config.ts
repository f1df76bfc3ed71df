import { libraryWith } from "../../tsup.base.ts";

export default libraryWith(["harness"]);
