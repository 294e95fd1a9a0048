import { serve } from "../../engine/threads/thread.ts";
import { shelfService } from "../../formats/table/service.ts";

serve(shelfService());
