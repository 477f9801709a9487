/* A particle's life: three stages before Wrath, and curves from it. Each clears the other form. */
#ifndef M2_CONVERT_STAGES_H
#define M2_CONVERT_STAGES_H

#include "m2/convert/conversion.h"

void m2_stages_to_curves(m2_conversion *job, m2_particle *particle);
void m2_curves_to_stages(m2_conversion *job, m2_particle *particle);

#endif
