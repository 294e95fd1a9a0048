import { serve } from "./thread.ts";
import { trainerService } from "./trainer.ts";

serve(trainerService());
