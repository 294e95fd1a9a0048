import { serve } from "../engine/thread.ts";
import { exportService } from "../formats/export/service.ts";

serve(exportService);
