import { serve } from "../../engine/threads/thread.ts";
import { exportService } from "../../formats/export/service.ts";

serve(exportService);
