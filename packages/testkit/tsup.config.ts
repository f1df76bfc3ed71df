import { library, sidePrograms } from "../../tsup.base.ts";

export default [library, ...sidePrograms("scripted-agent")];
