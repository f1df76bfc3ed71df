import { library, sidePrograms } from "../../tsup.base.ts";

export default [library, ...sidePrograms("worker", "pi-extension")];
