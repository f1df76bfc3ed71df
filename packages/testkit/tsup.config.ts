import { libraryWith } from "../../tsup.base.ts";

export default libraryWith(["scripted-agent"]);
