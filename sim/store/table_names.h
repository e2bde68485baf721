#pragma once

#include <array>
#include <string_view>

namespace lexigrow {

/// The tables of a run, in the order of kTables.
enum class Table {
  kVariants,
  kMeasures,
  kInput,
  kNetworks,
  kMatches,
  kExcluded,
  kCorrelations,
  kCohort,
  kPrediction,
  kGrowth,
  kSummary,
  kContrasts
};

struct TableSpec {
  const char* file;
  std::string_view columns;
};

inline constexpr std::string_view kCorrelationColumns =
    "variant,seed,month,word_class,measure,threshold,against,n,r,r_low,r_high,p,rho,partial_r,"
    "influential_word,r_without";

/// docs/outputs.md describes them.
inline constexpr std::array<TableSpec, 12> kTables = {{
    {"variants.csv", "variant"},  // and each setting that varies
    {"measures.csv", "variant,seed,month,word,measure,threshold,value"},
    {"input.csv",
     "month,utterances,tokens,types,admitted,pairs,new_tokens,children,corpora,largest_corpus,"
     "largest_share,variant,seed"},
    {"networks.csv",
     "variant,seed,month,model,rule,threshold,nodes,edges,mean_degree,components,largest_component,"
     "clustering,path_length,estimate,turnover"},
    {"matches.csv", "item,lexical_class,aoa,status,word,frequency,decision,note,variant,category"},
    {"excluded.csv", "transcript,reason,utterances,detail,variant"},
    {"correlations.csv", kCorrelationColumns},
    {"cohort.csv", kCorrelationColumns},
    {"prediction.csv", "variant,seed,month,word_class,model,n,r2"},
    {"growth.csv",
     "variant,seed,month,word_class,predictor,network,n,acquired,auc,log_loss,auc_frequency,log_"
     "loss_frequency,auc_gain,auc_gain_low,auc_gain_high"},
    {"summary.csv",
     "variant,month,word_class,measure,threshold,against,seeds,n,r,r_sd,r_low,r_high,partial_r"},
    {"contrasts.csv",
     "variant,baseline,month,word_class,measure,threshold,n,seeds,r,r_baseline,difference,"
     "difference_low,difference_high,difference_sd"},
}};

/// Release 0.1.0 had the first so many.
inline constexpr std::size_t kTablesFirstReleased = 12;

constexpr const char* file_of(Table table) { return kTables[static_cast<std::size_t>(table)].file; }

inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kScenarioFile = "scenario.toml";

}  // namespace lexigrow
