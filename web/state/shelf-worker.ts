import { serve } from "../engine/thread.ts";
import { shelfService } from "../formats/table/service.ts";

serve(shelfService());
