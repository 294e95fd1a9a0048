import { serve } from "../threads/thread.ts";
import { trainerService } from "./trainer.ts";

serve(trainerService());
