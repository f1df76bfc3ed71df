import { library, page } from "../../tsup.base.ts";

export default [library, page("src/page")];
